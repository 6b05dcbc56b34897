# Plays the scene in crowd.txt, and prints the CPU nanoseconds for a body in a frame and the way that one makes in a
# second. It talks to the physics server directly, so Godot pays for no nodes.
extends SceneTree

# Godot's tolerances are made for metres.
const METRES_PER_UNIT = 1.0 / 8
const GRAVITY = 96.04

var bodies = []
var places = []
var speed
var frames_per_turn
var warm_up_frames
var timed_frames
var frame = 0
var started


func _initialize():
	var space = root.world.space
	PhysicsServer.area_set_param(space, PhysicsServer.AREA_PARAM_GRAVITY, GRAVITY * METRES_PER_UNIT)
	PhysicsServer.area_set_param(space, PhysicsServer.AREA_PARAM_LINEAR_DAMP, 0)
	var file = File.new()
	file.open("res://crowd.txt", File.READ)
	var sizes = file.get_line().split_floats(" ")
	var room_height = sizes[1]
	var width = sizes[2]
	var height = sizes[3]
	speed = sizes[4]
	frames_per_turn = int(sizes[5])
	warm_up_frames = int(sizes[6])
	timed_frames = int(sizes[7])

	var radius = width / 2 * METRES_PER_UNIT
	var shapes = [
		make_shape(PhysicsServer.SHAPE_SPHERE, radius),
		make_box(Vector3(width, height, width)),
		make_shape(PhysicsServer.SHAPE_CAPSULE, {"radius": radius, "height": (height - width) * METRES_PER_UNIT}),
	]
	var extent = Vector3()
	while not file.eof_reached():
		var line = file.get_line()
		var numbers = line.split_floats(" ")
		if line.begins_with("block"):
			add_block(Vector3(numbers[1], 0, numbers[2]), Vector3(numbers[3], room_height, numbers[4]))
			extent = Vector3(max(extent.x, numbers[3]), 0, max(extent.z, numbers[4]))
		elif line.begins_with("body"):
			var kind = int(numbers[1])
			var center = Vector3(numbers[2], (width if kind == 0 else height) / 2, numbers[3])
			# A capsule lies along z until it is stood up.
			var turn = Basis(Vector3.RIGHT, PI / 2) if kind == 2 else Basis()
			bodies.append(add_body(PhysicsServer.BODY_MODE_CHARACTER, shapes[kind], center, turn))
	add_block(Vector3(0, -8, 0), extent)


func make_shape(type, data):
	var shape = PhysicsServer.shape_create(type)
	PhysicsServer.shape_set_data(shape, data)
	return shape


func make_box(size):
	return make_shape(PhysicsServer.SHAPE_BOX, size / 2 * METRES_PER_UNIT)


func add_block(from, to):
	add_body(PhysicsServer.BODY_MODE_STATIC, make_box(to - from), (from + to) / 2, Basis())


func add_body(mode, shape, center, turn):
	var body = PhysicsServer.body_create(mode)
	PhysicsServer.body_add_shape(body, shape, Transform(turn))
	PhysicsServer.body_set_param(body, PhysicsServer.BODY_PARAM_FRICTION, 0)
	PhysicsServer.body_set_state(body, PhysicsServer.BODY_STATE_TRANSFORM, Transform(Basis(), center * METRES_PER_UNIT))
	PhysicsServer.body_set_space(body, root.world.space)
	return body


func place_of(body):
	return PhysicsServer.body_get_state(body, PhysicsServer.BODY_STATE_TRANSFORM).origin / METRES_PER_UNIT


# User and system time, which Linux counts in hundredths of a second.
func cpu_nanoseconds():
	var file = File.new()
	file.open("/proc/self/stat", File.READ)
	var fields = file.get_line().split(") ")[1].split_floats(" ")
	return (fields[11] + fields[12]) * 1e7


func _iteration(_delta):
	if frame == warm_up_frames:
		started = cpu_nanoseconds()
	elif frame == warm_up_frames + timed_frames:
		print("cost ", round((cpu_nanoseconds() - started) / timed_frames / bodies.size()))
		for body in bodies:
			places.append(place_of(body))
	elif frame > warm_up_frames + timed_frames:
		var way = 0.0
		for index in bodies.size():
			way += place_of(bodies[index]).distance_to(places[index])
		print("pace ", round(way * 60 / bodies.size()))
		quit()
	for index in range(frame % frames_per_turn, bodies.size(), frames_per_turn):
		var angle = index * 2.4 + frame * 0.03
		var velocity = Vector3(cos(angle), 0, sin(angle)) * speed * METRES_PER_UNIT
		PhysicsServer.body_set_state(bodies[index], PhysicsServer.BODY_STATE_LINEAR_VELOCITY, velocity)
	frame += 1
	return false
