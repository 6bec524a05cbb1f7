from . import definitions as definitions
from . import teaching as teaching
from . import views as views
