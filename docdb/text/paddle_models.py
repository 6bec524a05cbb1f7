"""Finds PP-OCR's two models: in the folder that DOCDB_MODELS names, or at their publisher's hub."""

import os
from dataclasses import dataclass
from pathlib import Path

import lazy_loader
import yaml

from docdb.errors import DocdbError, UsageError

huggingface_hub = lazy_loader.load("huggingface_hub")

# Tesseract's names for the languages whose script is not in the models' alphabet.
_OTHER_SCRIPTS = frozenset(
    "amh ara asm bel ben bod bul chr div dzo ell fas grc guj heb hin hye iku kan kat kaz khm "  # noqa: SIM905
    "kir kor lao mal mar mkd mon mya nep ori pan pus rus san sin snd srp syr tam tat tel tgk "
    "tha tir uig ukr urd yid".split()
)


@dataclass(frozen=True)
class Model:
    """A model's repository at huggingface.co/PaddlePaddle, and its name as a single file."""

    repository: str
    revision: str
    single_file: str

    def path(self, name: str = "inference.onnx") -> Path:
        """One of the repository's files, fetched now if it is not here yet."""
        if not (chosen := os.environ.get("DOCDB_MODELS")):
            return self._fetched(name)
        places = Path(chosen, self.repository, name), Path(chosen, self.single_file)
        for place in places if name.endswith(".onnx") else places[:1]:
            if place.is_file():
                return place
        raise UsageError(f"DOCDB_MODELS names {chosen}, which lacks {self.repository}/{name}.")

    def _fetched(self, name: str) -> Path:
        repository = f"PaddlePaddle/{self.repository}"
        try:
            return Path(huggingface_hub.hf_hub_download(repository, name, revision=self.revision))
        except OSError as error:
            raise DocdbError(
                f"The paddle reader cannot fetch {name} from huggingface.co/{repository}. Copy "
                f"{DETECTOR.repository} and {RECOGNISER.repository} from there into a folder, and "
                "name that folder in DOCDB_MODELS."
            ) from error


DETECTOR = Model(
    "PP-OCRv6_small_det_onnx", "28fe5895c24fd108c19eb3e8479f4ab385fbfc62", "PP-OCRv6_det_small.onnx"
)
RECOGNISER = Model(
    "PP-OCRv6_small_rec_onnx", "b8f84f0b80c529de40b4fbb3544b84fa7233a513", "PP-OCRv6_rec_small.onnx"
)


def published_alphabet() -> list[str]:
    """The recogniser's characters, from the description that its publisher puts beside it."""
    description = yaml.safe_load(RECOGNISER.path("inference.yml").read_text("utf-8"))
    return [str(character) for character in description["PostProcess"]["character_dict"]]


def check_paddle(language: str) -> None:
    """Refuse a script that the models cannot read, and have them at hand before any page waits."""
    for name in language.split("+"):
        if name in _OTHER_SCRIPTS or name.endswith("_cyrl"):
            raise UsageError(
                f"The paddle reader knows Latin, Chinese and Japanese script, not {name!r}: "
                "use --reader tesseract."
            )
    DETECTOR.path()
    if RECOGNISER.path().name != RECOGNISER.single_file:  # which holds its alphabet itself
        RECOGNISER.path("inference.yml")
