from .scan.page_text import pose_of as pose_of
