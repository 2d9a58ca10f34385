import subprocess
import sys


class Pytest:
    """Makes `manage.py test` run pytest."""

    def __init__(self, **options):
        pass

    def run_tests(self, labels):
        return subprocess.call([sys.executable, "-m", "pytest", "--ds=tests.settings", *labels])
