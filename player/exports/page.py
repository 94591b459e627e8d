"""One HTML file that plays a run with no server and no network: the app's own player, inlined."""

import base64
import html
import json
from string import Template

from core import Project
from core.progress import no_progress

from .. import assets
from ..scenes.scene import Scene


def scene_html(project: Project, scene: Scene, title: str) -> bytes:
    """It opens at the project's step, with its view."""
    module = _base64(assets.joined("hosts/export.js", assets.FILES).encode())
    # Users' names are only in the scene, which is base 64, so they cannot end a script element.
    scripts = {
        'type="text/plain" id="place"': json.dumps(
            {"step": project.step, "view": project.view.as_dict()}
        ),
        'type="text/plain" id="scene"': _base64(scene.packed(no_progress)),
        f'type="module" src="data:text/javascript;base64,{module}"': "",
    }
    page = Template(assets.FILES["hosts/export.html"]).substitute(
        title=html.escape(f"{title} · Boundary Lab"),
        styles=f"<style>{assets.STYLES}</style>",
        scripts="\n".join(f"<script {kind}>{body}</script>" for kind, body in scripts.items()),
    )
    return page.encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
