from . import assertions as assertions
from . import corrections as corrections
from . import exporting as exporting
