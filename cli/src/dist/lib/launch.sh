# shellcheck shell=sh
# How Oddsmith is started, whether it is installed or in a checkout. The launchers source this.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
class_path=

# HotSpot's defaults suit a server that runs for days. With them it takes as long over a large pack
# as 20,000 campaigns do, so it is told to inline less, and to compile in full only what is twenty
# times as hot. A small nursery spares the system from finding fresh memory all the time.
tuning='-XX:+IgnoreUnrecognizedVMOptions -XX:-UsePerfData -XX:MaxNewSize=48m -XX:FreqInlineSize=70
  -XX:-UseCountedLoopSafepoints -XX:LoopStripMiningIter=0
  -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000
  -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000'

fail() {
  printf 'error: %s\n' "$1" >&2
  exit 2
}

lacks_java() {
  fail "Oddsmith needs Java 17 or later, and $1
  help: install one, such as Temurin from https://adoptium.net, or set JAVA_HOME to its folder"
}

require_java() {
  command -v "$java" >/dev/null || lacks_java "\`$java\` wasn't found"
  said=$("$java" -version 2>&1 </dev/null) || lacks_java "\`$java\` doesn't start: $said"
  case $said in *'version "'[0-9]*) ;; *) return 0 ;; esac
  # Up to Java 8, versions were written 1.8.0.
  version=${said#*version \"}
  version=${version#1.}
  version=${version%%[!0-9]*}
  [ "$version" -ge 17 ] || lacks_java "\`$java\` is Java $version"
}

# An archive of parsed classes more than halves the start-up. Without one, everything still works.
archive_classes() {
  draft=$archive.$$
  trap 'rm -f "$draft" "$draft.list"; exit 130' HUP INT TERM
  "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$draft.list" -cp "$jar" oddsmith.cli.WarmUp &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$draft.list" -XX:SharedArchiveFile="$draft" -cp "$jar" ||
    : >"$draft"
  mv -f "$draft" "$archive" && printf '%s' "$identity" >"$archive.for"
  rm -f "$draft" "$draft.list"
  trap - HUP INT TERM
}

# The `java` of macOS or of a version manager is a stub, which stays the same when the JDK changes.
# A JDK's own has a `release` file above it. Any other is asked where its JDK is.
find_java() {
  found=$(command -v "$java") || require_java
  real=$(readlink -f "$found" 2>/dev/null) || real=$found
  [ ! -f "${real%/bin/*}/release" ] || return 0
  jdk=$("$java" -XshowSettings:properties -version 2>&1 </dev/null | sed -n 's/^ *java\.home = //p') || :
  [ ! -f "$jdk/bin/java" ] || found=$jdk/bin/java
}

# An archive suits one jar and one Java. While it does, that Java needn't be checked again.
prepare() {
  find_java
  slot=$(printf '%s' "$found $jar" | cksum)
  archive=$cache/oddsmith-${slot%% *}.jsa
  identity=$(LC_ALL=C TZ=UTC0 ls -diLn "$found" "$jar" 2>&1) || :
  [ -e "$archive" ] && [ "$(cat "$archive.for" 2>/dev/null)" = "$identity" ] && return
  require_java
  # Java would read a colon as parting two archives.
  if [ "${cache#*:}" = "$cache" ] && mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ]; then
    [ ! -t 2 ] || echo "Preparing a quicker start. This is done only once." >&2
    find "$cache" -maxdepth 1 -name 'oddsmith-*.jsa*' -mtime +90 -exec rm -f {} + 2>/dev/null || :
    archive_classes >/dev/null 2>&1 </dev/null || :
  else
    archive=
  fi
}

# launch JAR CACHE [ARGUMENT...]
# With class_path set, it runs that and not the jar alone.
launch() {
  jar=$1 cache=$2
  shift 2
  [ -f "$jar" ] || fail "\`$jar\` is missing; unpack the whole zip, and link to the launcher rather than copy it"

  # Java 17 reads arguments and file names as ASCII in the C locale, and in one that isn't installed.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
    *) [ "$(locale charmap 2>/dev/null)" != ANSI_X3.4-1968 ] || export LC_ALL=C.UTF-8 ;;
  esac
  if [ -n "$class_path" ]; then
    require_java
    archive=
    set -- -cp "$class_path" oddsmith.cli.Main "$@"
  else
    prepare
    set -- -jar "$jar" "$@"
  fi

  [ -t 2 ] && [ "${TERM:-}" != dumb ] && terminal=true || terminal=false
  set -f
  # shellcheck disable=SC2086 # These hold several words.
  set -- $tuning -Doddsmith.terminal=$terminal ${JAVA_OPTS:-} "$@"
  [ ! -s "$archive" ] || set -- -XX:SharedArchiveFile="$archive" "$@"
  exec "$java" -Xlog:disable "$@"
}
