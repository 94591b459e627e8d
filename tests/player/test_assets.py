import runpy
import shutil
from pathlib import Path

from player import assets


def test_files_that_a_system_leaves_in_the_web_folder_are_passed_over(tmp_path):
    source = Path(assets.__file__)
    web = shutil.copytree(source.with_name("web"), tmp_path / "web")
    for name in (".DS_Store", "._player.js", "stage/._stage.js", "._player.css", "Thumbs.db"):
        (web / name).write_bytes(b"\x00\x05\x16\x07\xff\xfe")
    assert runpy.run_path(shutil.copy(source, tmp_path))["FILES"] == assets.FILES


def test_a_hosts_own_folder_goes_only_to_those_who_ask_for_it():
    own = assets.files("playground").keys() - assets.FILES.keys()
    assert own and all(name.startswith("hosts/playground/") for name in own)
    assert ".bl-live" not in assets.STYLES
