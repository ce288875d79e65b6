"""The options of the commands that read other programs' files."""

from typing import Annotated

import typer

Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="F",
        help="Only if it is not recognised: csv, tsv, hdf5, svc2004, susig, deepsign, svc2021, "
        "mcyt, mobisig, svc, txyp, unipen, inkml or iso.",
    ),
]
Rate = Annotated[
    float | None, typer.Option(metavar="HZ", help="Samples a second, for files with no times.")
]
TimeUnit = Annotated[str | None, typer.Option(metavar="U", help="s, ms, us or ns.")]
FlipY = Annotated[bool, typer.Option("--flip-y", help="If the signatures come out upside down.")]
Columns = Annotated[
    str | None, typer.Option(metavar="LIST", help="Like x,y,t,-,p or like x=PosA,y=PosB.")
]
PerMm = Annotated[
    float | None, typer.Option(metavar="N", help="Units of position in one millimetre.")
]
PressureMax = Annotated[float | None, typer.Option(metavar="N", help="Pressure's full scale.")]
Decimal = Annotated[str | None, typer.Option(metavar="MARK", help="A table's, if it is unclear.")]
