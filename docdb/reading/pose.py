"""How a page must be turned to stand upright and straight."""

from dataclasses import dataclass

import cv2
import numpy as np

_QUARTER_TURNS = {
    90: cv2.ROTATE_90_CLOCKWISE,
    180: cv2.ROTATE_180,
    270: cv2.ROTATE_90_COUNTERCLOCKWISE,
}


@dataclass(frozen=True)
class Pose:
    """Two clockwise turns in degrees: by quarters, then a little about the centre."""

    rotation: int = 0
    skew: float = 0.0

    def size(self, width: float, height: float) -> tuple[float, float]:
        """The upright size of a page declared as `width` by `height`."""
        return (height, width) if self.rotation % 180 else (width, height)

    def matrix(self, width: float, height: float) -> np.ndarray:
        """The 2 x 3 map from such a page's coordinates to the upright page's, in the same unit."""
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), -self.rotation - self.skew, 1)
        matrix[:, 2] += (np.array(self.size(width, height)) - (width, height)) / 2
        return matrix

    def apply(self, image: np.ndarray) -> np.ndarray:
        """The upright image. Corners that the skew uncovers are white."""
        if self.rotation:
            image = cv2.rotate(image, _QUARTER_TURNS[self.rotation])
        if not self.skew:
            return image
        height, width = image.shape[:2]
        matrix = Pose(skew=self.skew).matrix(width, height)
        return cv2.warpAffine(image, matrix, (width, height), borderValue=(255, 255, 255))
