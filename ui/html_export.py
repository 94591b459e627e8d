"""One HTML file that plays a run with no server and no network: the app's own player, inlined."""

import base64
import html
import json
from string import Template

from core import Project, Run
from core.history import no_progress
from core.losses import LOSSES

from . import assets
from .player import playground_scene
from .runs import Outcome


def standalone_html(project: Project, run: Run) -> bytes:
    scene = playground_scene(project, Outcome(run, run.warning or ""), every_tab=True)
    # A module in a data: address has no folder, so its imports go by name through an import map.
    modules = {
        f"lab/{name}": "data:text/javascript;base64,"
        + _base64(source.replace(' from "./', ' from "lab/').encode())
        for name, source in assets.FILES.items()
        if name.endswith(".js")
    }
    # Users' names are only in the scene, which is base 64, so they cannot end a script element.
    scripts = {
        'type="importmap"': json.dumps({"imports": modules}),
        'type="text/plain" id="place"': json.dumps(
            {"step": project.step, "view": project.view.as_dict()}
        ),
        'type="text/plain" id="scene"': _base64(scene.packed(no_progress)),
        'type="text/plain" id="plotly"': _base64(assets.gzipped(assets.PLOTLY)),
        'type="module"': 'import "lab/offline.js";',
    }
    title = f"{run.problem.strategy.label}, {LOSSES[run.settings.loss].label} loss · Boundary Lab"
    page = Template(assets.FILES["export.html"]).substitute(
        title=html.escape(title),
        styles=f"<style>{assets.FILES['player.css']}</style>",
        scripts="\n".join(f"<script {kind}>{body}</script>" for kind, body in scripts.items()),
    )
    return page.encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
