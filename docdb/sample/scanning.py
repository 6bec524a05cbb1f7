"""Turns any clean page into what a scanner, a fax machine or a phone would deliver."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from docdb.reading.files import open_file


@dataclass(frozen=True)
class Scanner:
    """The faults of one pass through a scanner. The defaults make a clean scan."""

    dpi: int = 150
    skew: float = 0.0  # degrees, clockwise
    shift: tuple[float, float] = (0.0, 0.0)  # shares of the page's width and height
    turn: int = 0  # degrees, clockwise: 0, 90, 180 or 270
    blur: float = 0.0  # standard deviation, in pixels
    noise: float = 0.0  # standard deviation, in grey levels
    fax: bool = False  # black and white, at half the vertical resolution, with specks
    photo: bool = False  # in perspective, on a dark table, unevenly lit
    colour: bool = False
    seed: int = 0

    @classmethod
    def worn(cls, seed: int, turned: bool = False) -> "Scanner":
        """An office scanner on an ordinary day; with `turned`, pages are fed any way round."""
        random = Random(f"scanner {seed}")
        scanner = cls(
            dpi=random.choice([150, 200, 200, 300]),
            skew=random.uniform(-2.5, 2.5),
            shift=(random.uniform(-0.02, 0.02), random.uniform(-0.015, 0.015)),
            blur=random.uniform(0, 0.8),
            noise=random.uniform(0, 8),
            seed=seed,
        )
        return replace(scanner, turn=random.choice([0, 90, 180, 270])) if turned else scanner

    def render(self, pdf: bytes) -> list[np.ndarray]:
        """The PDF's pages, clean, at this scanner's resolution."""
        with open_file(io.BytesIO(pdf)) as pages:
            return [
                (page.colour if self.colour else page.grey)(
                    round(max(page.width, page.height) * self.dpi / 72)
                )
                for page in pages
            ]

    def scan(self, pdf: bytes) -> list[np.ndarray]:
        """The PDF's pages, with this scanner's faults."""
        return [self.degrade(page) for page in self.render(pdf)]

    def degrade(self, page: np.ndarray) -> np.ndarray:
        """A clean grey or RGB page, with this scanner's faults."""
        random = np.random.default_rng(self.seed)
        height, width = page.shape[:2]
        motion = cv2.getRotationMatrix2D((width / 2, height / 2), -self.skew, 1)
        motion[:, 2] += np.multiply(self.shift, (width, height))
        page = cv2.warpAffine(page, motion, (width, height), borderValue=(255, 255, 255))
        if self.photo:
            page = _photograph(page, random)
        if self.blur:
            page = cv2.GaussianBlur(page, (0, 0), self.blur)
        if self.noise:
            grain = random.standard_normal(page.shape, dtype=np.float32) * self.noise
            page = np.clip(page + grain, 0, 255).astype(np.uint8)
        if self.fax:
            page = _fax(page, random)
        return np.ascontiguousarray(np.rot90(page, -self.turn // 90))

    def save(self, pages: Sequence[np.ndarray], path: Path) -> Path:
        """Writes pages as the suffix says: .pdf and .tif hold many, .png and .jpg one."""
        first, *rest = (Image.fromarray(page) for page in pages)
        path.parent.mkdir(parents=True, exist_ok=True)
        first.save(path, dpi=(self.dpi, self.dpi), save_all=bool(rest), append_images=rest)
        return path

    def scan_to(self, pdf: bytes, path: Path) -> Path:
        return self.save(self.scan(pdf), path)


def _photograph(page: np.ndarray, random: np.random.Generator) -> np.ndarray:
    height, width = page.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    seen = corners + (0.2 + random.uniform(-0.07, 0.07, (4, 2))) * (width, height)
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    size, table = (round(width * 1.4), round(height * 1.4)), (int(random.integers(20, 90)),) * 3
    photo = cv2.warpPerspective(page, view, size, borderValue=table)
    light = cv2.resize(random.uniform(0.65, 0.95, (3, 3)).astype(np.float32), size)
    return (photo * (light if photo.ndim == 2 else light[..., None])).astype(np.uint8)


def _fax(page: np.ndarray, random: np.random.Generator) -> np.ndarray:
    height, width = page.shape[:2]
    lines = cv2.resize(page, (width, height // 2), interpolation=cv2.INTER_AREA)
    ink = (lines if lines.ndim == 2 else lines.min(axis=2)) < 170
    ink |= random.random(ink.shape, dtype=np.float32) < 0.0005
    sent = np.where(ink, 0, 255).astype(np.uint8)
    return cv2.resize(sent, (width, height), interpolation=cv2.INTER_NEAREST)
