# Each Godot refuses to parse the other's host, so only one may be loaded.

static func for_this_godot(beside):
	var folder = beside.get_script().resource_path.get_base_dir()
	return load("%s/host_%d.gd" % [folder, Engine.get_version_info()["major"]]).new()
