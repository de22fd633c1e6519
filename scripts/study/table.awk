# Writes a Markdown table from the lines of figures.awk. In the environment, `rows` and `columns` are
# lists such as "Label=key;Label=key", and `cell` is a figure's key, with ROW and COLUMN standing for theirs.
# A key that ends in /* names the win shares that a comparison surely moves.
BEGIN { FS = "\t" }

{ value[$1] = $2; reach[$1] = $3; verdict[$1] = $4; keys[NR] = $1 }

END {
  height = split(ENVIRON["rows"], row, /;[ \n]*/)
  width = split(ENVIRON["columns"], column, /;[ \n]*/)
  line = "| " ENVIRON["corner"] " |"
  rule = "|---|"
  for (c = 1; c <= width; c++) {
    line = line " " label(column[c]) " |"
    rule = rule (column[c] ~ /\*$/ ? "---|" : "--:|")
  }
  print line
  print rule
  for (r = 1; r <= height; r++) {
    line = "| " label(row[r]) " |"
    for (c = 1; c <= width; c++) {
      key = ENVIRON["cell"]
      sub(/ROW/, key_of(row[r]), key)
      sub(/COLUMN/, key_of(column[c]), key)
      line = line " " (key ~ /\*$/ ? movers(substr(key, 1, length(key) - 1)) : written(key)) " |"
    }
    print line
  }
}

function label(item) { return substr(item, 1, index(item, "=") - 1) }
function key_of(item) { return substr(item, index(item, "=") + 1) }

function written(key,    chance, number, spread, places, text) {
  if (!(key in value)) {
    print "error: no run gave the figure " key >"/dev/stderr"
    exit 2
  }
  if (value[key] == "") return "none"
  chance = key ~ /\/(won|share|monthly_load|hollow|event_tells)[^\/]*$|_wins[^\/]*$/
  number = value[key] * (chance ? 100 : 1)
  spread = reach[key] * (chance ? 100 : 1)
  places = spread > 2 ? 0 : 1
  if (verdict[key] != "") text = sprintf("%+.1f", number)
  else text = sprintf("%." places "f", number) (chance || key ~ /percent$/ ? "%" : "")
  if (verdict[key] != "") places = 1
  return spread == 0 ? text : text " ± " rounded_up(spread, places)
}

function rounded_up(number, places,    scaled) {
  scaled = number * 10 ^ places
  return sprintf("%." places "f", (int(scaled) + (scaled > int(scaled))) / 10 ^ places)
}

function movers(start,    i, key, who, found) {
  for (i = 1; i <= NR; i++) {
    key = keys[i]
    if (index(key, start "won") != 1 || verdict[key] !~ /^(higher|lower)$/) continue
    who = key
    gsub(/.*\[|\]/, "", who)
    found = found (found == "" ? "" : ", ") in_words(who) sprintf(" %+.0f", 100 * value[key])
  }
  return found == "" ? "none found" : found
}

function in_words(name,    words, count, i, text) {
  if (name ~ /^[0-9]+$/) return "seat " name
  count = split(name, words, "_")
  for (i = 1; i <= count; i++) {
    if (words[i] !~ /^(of|and)$/) words[i] = toupper(substr(words[i], 1, 1)) substr(words[i], 2)
    text = text (i > 1 ? " " : "") words[i]
  }
  return text
}
