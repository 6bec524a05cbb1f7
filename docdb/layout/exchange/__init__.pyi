from .coco_export import export_coco as export_coco
from .coco_import import import_coco as import_coco
