"""The `fairtable` command, run as a player runs it."""

import json
import re
import shutil
import subprocess
import sysconfig

FAIRTABLE = shutil.which("fairtable", path=sysconfig.get_path("scripts"))


class Node:
    def __init__(self, folder):
        self.folder = folder
        self.process = None
        self.address = None

    def start(self):
        self.process = subprocess.Popen(
            [FAIRTABLE, "--no-browser", "--data", self.folder / "data", "--pace", "0"],
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        for line in self.process.stdout:
            if found := re.search(r"http://127\.0\.0\.1:\d+/\S+/", line):
                self.address = found[0]
                return
        raise AssertionError("The node ended without printing its page's address.")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def audit(log):
    done = subprocess.run([FAIRTABLE, "audit", log, "--json"], stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout)
