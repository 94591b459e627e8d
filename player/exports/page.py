"""One HTML file that plays a run with no server and no network: the app's own player, inlined."""

import base64
import html
from string import Template

from core import Project
from core.progress import no_progress

from .. import assets
from ..embedding import data_element
from ..scenes.scene import Scene


def scene_html(project: Project, scene: Scene, title: str) -> bytes:
    """It opens at the project's step, with its view."""
    page = Template(assets.FILES["hosts/export.html"]).substitute(
        title=html.escape(f"{title} · Boundary Lab"),
        styles=f"<style>{assets.STYLES}</style>",
        place=data_element("place", {"step": project.step, "view": project.view.as_dict()}),
        scene=data_element("scene", _base64(scene.packed(no_progress))),
        module=_base64(assets.joined("hosts/export.js", assets.FILES).encode()),
    )
    return page.encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
