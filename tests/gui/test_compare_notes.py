"""What a file left open is said on the Compare page, as the commands say it."""

from sigcapture.storage.single import save_signature
from sigcapture.synthesis.signers import SyntheticSigner


def test_notes_come_and_go_with_their_files(window, until, tmp_path):
    signer, paths = SyntheticSigner(1), [tmp_path / f"{n}.csv" for n in range(3)]
    for number, path in enumerate(paths):
        one = signer.sign(number)
        rows = zip(one.t, one.x, one.y, one.contact, strict=True)
        lines = ["t,x,y,contact,<b>room", *(f"{t},{x},{y},{c},4" for t, x, y, c in rows)]
        path.write_text("\n".join(lines), "utf-8")
        save_signature(path.with_suffix(".h5"), one)
    page = window.show_page("compare")
    page.questioned.add_files(paths[:1])
    page.references.add_files(paths[1:])
    until(lambda: page.view.examination)
    assert page.notes.text().splitlines()[:2] == [
        "0.csv and 2 more: columns that were not used: <b>room",
        "0.csv and 2 more: y was taken to point up",
    ]
    before = page.view.examination
    page.references.choose([paths[1].with_suffix(".h5")])
    page.questioned.add_files([paths[0].with_suffix(".h5")])
    until(lambda: page.view.examination is not before)
    assert page.notes.text() == ""
