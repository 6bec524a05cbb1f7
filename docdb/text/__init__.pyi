from . import languages as languages
from . import readers as readers
from .paddle import Paddle as Paddle
from .paddle_models import check_paddle as check_paddle
from .reader import Reader as Reader
from .tesseract import Tesseract as Tesseract
