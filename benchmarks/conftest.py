"""The option `--everything`, and what the saved JSON says of the machine."""

import importlib.metadata

PACKAGES = {"knightfast", "numpy", "scipy", "igraph", "rustworkx", "networkx", "tcod"}
PACKAGES |= {"scikit-image", "w9-pathfinding", "ortools", "graphillion", "python-sat"}


def pytest_addoption(parser):
    parser.addoption(
        "--everything", action="store_true", help="run the slow rows and the peers too"
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--everything", False):
        slow = [item for item in items if item.get_closest_marker("everything")]
        items[:] = [item for item in items if item not in slow]
        config.hook.pytest_deselected(items=slow)


def pytest_benchmark_update_machine_info(machine_info):
    installed = {x.name.replace("_", "-").lower(): x for x in importlib.metadata.distributions()}
    machine_info["versions"] = {x: installed[x].version for x in sorted(PACKAGES & {*installed})}
