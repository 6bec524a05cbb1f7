from .archives import back_up as back_up
from .restoring import restore as restore
