"""Files as scripts, the only kind that a page may read from a sandbox or a disk.

web/hosts/site/files.js reads them.
"""

import base64
import gzip


def as_scripts(files: dict[str, bytes]) -> dict[str, bytes]:
    return {
        f"scripts/{name}.js": b'document.currentScript.carried = "%s";\n'
        % base64.b64encode(gzip.compress(content, 6, mtime=0))
        for name, content in files.items()
    }
