from . import exporting as exporting
from .mending import set_boundary as set_boundary
from .mending import undo_boundary as undo_boundary
from .openings import is_start as is_start
