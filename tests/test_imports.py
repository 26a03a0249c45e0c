import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("companion", "vision", cache_dir=None)
    in_circles = {
        module
        for module in graph.modules
        if graph.find_modules_directly_imported_by(module) & graph.find_downstream_modules(module)
    }
    assert graph.count_imports() > 1000 and not in_circles
