from .scan.page_text import pose_of as pose_of
from .storing import load_words as load_words
