from .defining.fillable import furnish_templates as furnish_templates
from .defining.views import drop_view as drop_view
from .defining.views import update_view as update_view
from .storing import change_fields as change_fields
