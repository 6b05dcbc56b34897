# One room with $count scripted triggers in rows.
{
  sectors: [{outline: [[0, 0], [3200, 0], [3200, 3200], [0, 3200]]}],
  entities: [range($count) | {
    name: "Thing \(.)",
    components: [{type: "Transform", position: [. % 316 * 10 + 9, 0, (. / 316 | floor) * 10 + 9]}, {type: "Sprite"},
                 {type: "Collider", isTrigger: true, scale: [2, 2, 2]}],
    scripts: [{file: "Bob.lua"}]
  }]
}
