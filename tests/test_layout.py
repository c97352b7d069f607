"""What the layers in pyproject.toml can't hold."""

import graphlib

import grimp


def test_no_module_imports_itself_by_any_route_even_for_types():
    graph = grimp.build_graph("rules", "bot", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)  # a circle raises
