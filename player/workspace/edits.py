"""Changes to the points and the classes. web/types.js describes them."""

from core import Dataset, InputError
from core.data import editing

from ..scenes.packing import Json


def edited(data: Dataset, edit: Json) -> Dataset:
    """An edit that names its class is refused if that class has moved or gone meanwhile."""
    for index in (edit[key] for key in ("label", "into") if key in edit):
        if index not in range(data.n_classes):
            raise InputError("That class is no longer there, so nothing was changed.")
    if "of" in edit and data.class_names[edit["label"]] != edit["of"]:
        raise InputError(f"The class “{edit['of']}” is no longer there, so nothing was changed.")
    match edit["kind"]:
        case "add":
            return editing.add_points(data, edit["points"], edit["label"])
        case "erase":
            return editing.erase(data, edit["path"], edit["radii"])
        case "move":
            return editing.move_point(data, edit["start"], edit["end"])
        case "clear":
            return editing.clear(data)
        case "add_class":
            new = edit.get("new")
            return editing.add_class(data, new and (new["name"], new["style"]))
        case "rename":
            return editing.rename_class(data, edit["label"], edit["name"])
        case "delete_class":
            return editing.delete_class(data, edit["label"])
        case "merge_class":
            return editing.merge_class(data, edit["label"], edit["into"])
    raise KeyError(edit["kind"])
