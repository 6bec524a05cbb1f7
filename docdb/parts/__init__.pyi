from . import exporting as exporting
