#!/usr/bin/env bash
set -euo pipefail

server=${OFFSTAGE_URL:-http://127.0.0.1:8080}

# usage: thumbnail PHOTO OUT
thumbnail() {
  curl -sS --fail -F photo=@- "$server/v1/templates/thumbnail/render?size=400" -o "$2" <"$1"
}

# Percent-encodes every byte but RFC 3986's unreserved characters.
encode() {
  local LC_ALL=C i
  for ((i = 0; i < ${#1}; i++)); do
    case ${1:i:1} in
      [A-Za-z0-9._~-]) printf %s "${1:i:1}" ;;
      *) printf %%%02X "'${1:i:1}" ;;
    esac
  done
}

# usage: card_url TITLE [TAG]...
# The pairs are written in the order of their names: tag, then title.
card_url() {
  local text='/v1/templates/card/render?' key tag digest
  IFS=$' \t\r' read -r key <<<"$OFFSTAGE_SIGNING_KEY"
  for tag in "${@:2}"; do text+="tag=$(encode "$tag")&"; done
  text+="title=$(encode "$1")"
  digest=$(printf %s "$text" | openssl dgst -sha256 -hmac "$key" -r)
  echo "$server$text&sig=${digest%% *}"
}

case ${1-} in
  thumbnail) thumbnail "$2" "$3" ;;
  card-url) card_url "${@:2}" ;;
  *) echo 'usage: client.sh thumbnail PHOTO OUT | client.sh card-url TITLE [TAG]...' >&2 && exit 1 ;;
esac
