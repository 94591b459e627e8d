import runpy
import shutil
import subprocess
from pathlib import Path

from player import assets
from tests.browser.needs import missing


def test_files_that_a_system_leaves_in_the_web_folder_are_passed_over(tmp_path):
    source = Path(assets.__file__)
    web = shutil.copytree(source.with_name("web"), tmp_path / "web")
    for name in (".DS_Store", "._player.js", "stage/._stage.js", "._player.css", "Thumbs.db"):
        (web / name).write_bytes(b"\x00\x05\x16\x07\xff\xfe")
    assert runpy.run_path(shutil.copy(source, tmp_path))["FILES"] == assets.FILES


def test_a_hosts_own_folder_goes_only_to_those_who_ask_for_it():
    own = assets.files("site").keys() - assets.FILES.keys()
    assert own and all(name.startswith("hosts/site/") for name in own)
    assert assets.files("site")["hosts/site/site.css"] not in assets.STYLES


def test_joined_modules_run_once_each_and_keep_their_names_apart():
    sources = {
        "a/count.js": "let n = 0;\nexport const next = () => ++n;\n"
        "export const [one] = [next()];\n",
        "b.js": 'import { next } from "./a/count.js";\n'
        "const one = 9;\nexport const two = next();\n",
        "a/main.js": 'import { two } from "../b.js";\n'
        'import {\n  next,\n  one,\n} from "./count.js";\n'
        "export const all = await [one, two, next()];\nconsole.log(all.join());\n",
    }
    if not (node := shutil.which("node")):
        missing("Node.js on PATH")
    command = [node, "--input-type=module", "-e", assets.joined("a/main.js", sources)]
    assert subprocess.check_output(command, text=True, timeout=60) == "1,2,3\n"
