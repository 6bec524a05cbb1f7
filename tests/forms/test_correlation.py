import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.forms.matching.correlation import correlate, cut
from docdb.forms.matching.features import find_features
from docdb.forms.matching.geometry import scaling, shifting, turning
from docdb.forms.matching.sheet import Sheet
from tests.forms.scenes import CLAIM, filled


@given(seed=st.integers(0, 999), reach=st.integers(0, 5), width=st.integers(4, 20))
def test_correlation_equals_opencvs(seed, reach, width):
    random = np.random.default_rng(seed)
    image = random.integers(-99, 99, (60, 70), dtype=np.int8)
    corners = random.integers(8, 30, (5, 2))
    patches = cut(np.roll(image, seed % 7 - 3, axis=1), corners, (width, 8))
    for (x, y), patch, score, shift in zip(
        corners, patches.pixels, *correlate(patches, image, reach), strict=True
    ):
        window = image[y - reach : y + 8 + reach, x - reach : x + width + reach]
        slow = cv2.matchTemplate(np.float32(window), np.float32(patch), cv2.TM_CCORR_NORMED)
        assert score == pytest.approx(slow.max(), abs=1e-3)
        assert slow[shift[1] + reach, shift[0] + reach] == pytest.approx(score, abs=1e-3)


def test_windows_show_what_the_whole_image_does():
    sheet, framing = Sheet(filled(CLAIM, 1)[0]), shifting(30, 10) @ turning(2) @ scaling(1.1)
    corners = np.array([(100, 90), (400, 200), (170, 900)])
    whole = cut(sheet.sample(framing, (900, 1200)), corners, (40, 30)).pixels
    assert whole.std() > 20
    assert np.abs(sheet.sample_windows(framing, corners, (40, 30)) - whole.astype(int)).max() < 12


def test_features_turned_by_their_signs_are_those_of_the_turned_page():
    frame = Sheet(filled(CLAIM, 1)[0]).frame()
    quick, slow = find_features(frame).upside_down(frame.size), find_features(frame.upside_down())
    likeness = quick.descriptors[:50] @ slow.descriptors.T
    assert np.median(likeness.max(axis=1)) > 0.99
    assert np.median(np.abs(quick.points[:50] - slow.points[likeness.argmax(axis=1)])) < 0.1
