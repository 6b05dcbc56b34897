# A level, $copies times side by side. Only the first copy has the player and the scripts that belong to the whole level.
def shifted($by): [.[0] + $by] + .[1:];
def copy($number):
  ($number * 100000) as $ids | ($number * 5000) as $by | walk(
    if type != "object" then . else with_entries(
      if (.key | IN("id", "parent", "sector", "wall", "entity")) and (.value | type) == "number" then .value += $ids
      elif .key == "ids" then .value |= map_values(values += $ids)
      elif .key == "outline" then .value |= map(shifted($by))
      elif .key == "holes" then .value |= map(map(shifted($by)))
      elif (.key | IN("start", "end", "position")) and (.value | type) == "array" then .value |= shifted($by)
      else . end)
    end);
def isOnePerLevel: .name | IN("Player", "Level");

. as $level | reduce range(1; $copies) as $number (.;
  ($level | copy($number)) as $copy
  | .sectors += $copy.sectors | .walls += $copy.walls | .entities += ($copy.entities | map(select(isOnePerLevel | not))))
