# Turns the CSV of a sweep or a comparison into lines of: key, value, half its interval, verdict.
# A key is RUN/CASE/FIGURE. A sweep's case is its settings with commas between. A comparison gives
# the cases `before`, CHANGE, and `by CHANGE` for the difference.
BEGIN { FS = ","; OFS = "\t" }
{ sub(/\r$/, "") }

NR == 1 {
  for (i = 1; i <= NF; i++) { name[i] = $i; at[$i] = i }
  next
}

"verdict" in at {
  change = $at["change"]
  figure = $at["figure"]
  print run "/before/" figure, $at["before"]
  print run "/" change "/" figure, $at["after"]
  print run "/by " change "/" figure, $at["difference"], reach($at["difference"], $at["low"], $at["high"]), $at["verdict"]
  next
}

{
  settings = $1
  for (i = 2; name[i + 1] != name[i] " low"; i++) settings = settings "," $i
  for (; name[i + 1] == name[i] " low"; i += 3) print run "/" settings "/" name[i], $i, reach($i, $(i + 1), $(i + 2))
}

# The longer side, where an interval is lopsided.
function reach(value, low, high) { return high - value > value - low ? high - value : value - low }
