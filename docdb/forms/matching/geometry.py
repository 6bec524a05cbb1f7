"""Maps between planes, as 3 x 3 matrices. A pixel (0, 0) is the square from 0 to 1."""

import cv2
import numpy as np

Size = tuple[int, int]  # width and height, in pixels
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def scaling(x: float, y: float | None = None) -> np.ndarray:
    return np.array([[x, 0, 0], [0, x if y is None else y, 0], [0, 0, 1.0]])


def shifting(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def turning(degrees: float) -> np.ndarray:
    """Clockwise about the origin, as seen on a page whose y runs down."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def transform(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    if not len(points):
        return np.empty((0, 2), np.float32)
    return cv2.perspectiveTransform(np.asarray(points, np.float32)[None], matrix)[0]


def map_boxes(matrix: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The upright boxes (x0, y0, x1, y1) that hold these boxes once mapped."""
    corners = np.reshape(boxes, (-1, 4))[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2)
    mapped = transform(matrix, corners).reshape(-1, 4, 2)
    return np.hstack([mapped.min(axis=1), mapped.max(axis=1)])


def size_of(image: np.ndarray) -> Size:
    return image.shape[1], image.shape[0]


def resample(image: np.ndarray, to_image: np.ndarray, size: Size) -> np.ndarray:
    """A new image of this size, whose point p shows the point `to_image` p of the old one."""
    matrix = shifting(-0.5, -0.5) @ to_image @ shifting(0.5, 0.5)
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    if matrix[2, :2].any():
        return cv2.warpPerspective(image, matrix, size, flags=flags, borderMode=border)
    return cv2.warpAffine(image, matrix[:2] / matrix[2, 2], size, flags=flags, borderMode=border)


def halve(image: np.ndarray) -> np.ndarray:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: 2 * height, : 2 * width], (width, height), None, 0, 0, cv2.INTER_AREA)
