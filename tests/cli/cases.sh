# shellcheck shell=bash
# The cases that other tests start from show what their case.json says.

test_every_case_shows_its_failure() {
  local folder
  for folder in "$ROOT"/tests/cases/*/; do
    use_case "$(basename "$folder")"
    expect_case_holds input.mir
  done
}
