from .drawing import new_bar as new_bar
from .drawing import print_table as print_table
