"""The options of the commands that read other programs' files."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from sigcapture.formats.options import ReadOptions

_FORMATS = (
    "Only if it is not recognised: csv, tsv, json, xlsx, hdf5, svc2004, susig, deepsign, svc2021, "
    "mcyt, mobisig, svc, txyp, hwr, iohub, unipen, inkml or iso."
)


def reads_files(command: Callable[..., None]) -> Callable[..., None]:
    """Offers the options below in place of the command's parameter ``options``."""
    offered = inspect.signature(_read_options).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        options = _read_options(**{name: given.pop(name) for name in offered})
        command(**given, options=options)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name, own in inspect.signature(command).parameters.items()
        for each in (offered.values() if name == "options" else [own])
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _read_options(
    format_: Annotated[str | None, typer.Option("--format", metavar="F", help=_FORMATS)] = None,
    rate: Annotated[
        float | None, typer.Option(metavar="HZ", help="Samples a second, for files with no times.")
    ] = None,
    time_unit: Annotated[str | None, typer.Option(metavar="U", help="s, ms, us or ns.")] = None,
    flip_y: Annotated[
        bool, typer.Option("--flip-y", help="If the signatures come out upside down.")
    ] = False,
    columns: Annotated[
        str | None, typer.Option(metavar="LIST", help="Like x,y,t,-,p or like x=PosA,y=PosB.")
    ] = None,
    per_mm: Annotated[
        float | None, typer.Option(metavar="N", help="Units of position in one millimetre.")
    ] = None,
    pressure_max: Annotated[
        float | None, typer.Option(metavar="N", help="Pressure's full scale.")
    ] = None,
    decimal: Annotated[
        str | None, typer.Option(metavar="MARK", help="A table's decimal mark, if it is unclear.")
    ] = None,
) -> "ReadOptions":
    from sigcapture.formats.options import ReadOptions

    return ReadOptions(format_, rate, time_unit, flip_y, columns, per_mm, pressure_max, decimal)
