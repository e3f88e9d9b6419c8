"""Puts the command line tool and the built site into the wheel."""

import os
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        if not (checkout / "Cargo.toml").is_file():
            raise RuntimeError(
                "the wheel is built from a whole checkout of irscope: use `python -m build --wheel python`"
            )
        if not os.environ.get("IRSCOPE_IS_BUILT"):
            subprocess.run(["sh", str(checkout / "scripts/build")], check=True)
        program = "irscope" + (sysconfig.get_config_var("EXE") or "")
        target = checkout / os.environ.get("CARGO_TARGET_DIR", "target")
        # The tool looks for the site at ../share/irscope.
        bundled = {
            target / "release" / program: f"bin/{program}",
            checkout / "dist": "share/irscope",
            checkout / "LICENSE-MIT": "LICENSE-MIT",
            checkout / "LICENSE-APACHE": "LICENSE-APACHE",
        }
        build_data["force_include"].update({str(path): f"irscope/bundled/{name}" for path, name in bundled.items()})
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
