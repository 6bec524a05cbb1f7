from .image import ImageFile as ImageFile
from .pdf import PdfFile as PdfFile
from .pose import Pose as Pose
