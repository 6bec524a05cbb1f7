from .coco_export import export_coco as export_coco
from .coco_import import import_coco as import_coco
from .documents import export_document as export_document
from .documents import export_files as export_files
from .pictures import crop_block as crop_block
from .pictures import draw_page as draw_page
from .searchable_pdf import as_searchable_pdf as as_searchable_pdf
from .structure import load_structure as load_structure
