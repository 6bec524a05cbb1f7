from .image import ImageFile as ImageFile
from .pdf.file import PdfFile as PdfFile
from .portfolio import Portfolio as Portfolio
from .pose import Pose as Pose
