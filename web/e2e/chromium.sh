#!/bin/sh
# Prints the path of the browser for the tests. With --install, first installs Chromium if there is none.
set -eu

find_browser() {
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if command -v "$name"; then return; fi
  done
  return 1
}

if find_browser; then exit; fi
if [ "${1:-}" = --install ] && command -v apt-get >/dev/null; then
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq >&2
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-liberation >&2
  find_browser
  exit
fi
echo "The browser tests need Chromium: install it, or set CHROMIUM to its path." >&2
exit 1
