import random
import shutil

import h5py
import pytest

from sigcapture.model.errors import DamagedFileError, InputError, NewerFormatError, StorageError
from sigcapture.model.take import Take
from sigcapture.storage.folder import Part
from sigcapture.study.check import check
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter
from tests.samples import squiggle


def flip(path, byte, bit=0):
    data = bytearray(path.read_bytes())
    data[byte] ^= 1 << bit
    path.write_bytes(data)


def places_to_flip(data):
    """A seeded scatter, and every bit of each chunk index's head, which HDF5 does not checksum."""
    rng = random.Random(2)
    trees = [start for start in range(len(data)) if data.startswith(b"TREE", start)]
    in_trees = [(start + byte, bit) for start in trees[-2:] for byte in range(64) for bit in (0, 4)]
    return in_trees + [(rng.randrange(len(data)), rng.randrange(8)) for _ in range(400)]


@pytest.mark.parametrize("of_signer", [True, False])
def test_a_flipped_bit_is_never_misread(writer, owner, owners_file, of_signer):
    path = owners_file if of_signer else writer.path / "study.h5"

    def content():
        if of_signer:
            return writer.folder.read(Part(owner, 1)).encode("")
        return writer.folder.read_header()

    truth, refused = content(), 0
    for byte, bit in places_to_flip(path.read_bytes()):
        flip(path, byte, bit)
        try:
            assert content() == truth, (byte, bit)
        except StorageError:
            refused += 1
        flip(path, byte, bit)
    assert refused > 100


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:3000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.unlink(), "missing"),
        (lambda path: shutil.copy(path.parents[1] / "study.h5", path), "renamed or replaced"),
    ],
)
def test_one_bad_file_leaves_the_study_open_to_the_others(writer, owner, owners_file, harm, words):
    other = writer.signers[1].id
    writer.close()
    harm(owners_file)
    left = owners_file.exists() and owners_file.read_bytes()
    for _ in range(2):
        with StudyWriter(writer.path) as study:
            assert [signer.id for signer in study.signers] == [other]
            (problem,) = check(study).problems
            assert owners_file.name in str(problem)
            assert words in str(problem)
            study.add_takes([Take(squiggle(77), other)])
            with pytest.raises(DamagedFileError):
                study.add_takes([Take(squiggle(78), owner)])
    assert len(Study(writer.path).takes(other)) == 4
    assert left == (owners_file.exists() and owners_file.read_bytes())


def test_damage_to_samples_while_the_study_is_open_is_not_written_over(writer, owner, owners_file):
    flip(owners_file, owners_file.read_bytes().index(squiggle(0).x[5].tobytes()))
    damaged = owners_file.read_bytes()
    with pytest.raises(DamagedFileError):
        writer.add_takes([Take(squiggle(78), owner)])
    assert owners_file.read_bytes() == damaged
    assert len(check(Study(writer.path)).problems) == 1


def test_a_newer_format_says_to_update(writer):
    with h5py.File(writer.path / "study.h5", "r+") as file:
        file.attrs["sigcapture_format"] = 2
    with pytest.raises(NewerFormatError, match=r"format 2.*update sigcapture"):
        Study(writer.path)


def test_a_study_that_lost_its_header_is_not_made_anew(writer):
    writer.close()
    (writer.path / "study.h5").unlink()
    with pytest.raises(DamagedFileError, match=r"study\.h5: the file is missing"):
        StudyWriter(writer.path, create=True)


def test_a_folder_of_other_things_does_not_become_a_study(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(InputError, match="needs an empty folder"):
        StudyWriter(tmp_path, create=True)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_link_to_another_file_is_not_followed(writer, owners_file, tmp_path):
    shutil.copy(owners_file, tmp_path / "outside.h5")
    with h5py.File(owners_file, "r+") as file:
        del file["takes"]
        file["takes"] = h5py.ExternalLink(tmp_path / "outside.h5", "takes")
    assert len(Study(writer.path).damage) == 1
