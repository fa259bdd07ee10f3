# shellcheck shell=bash disable=SC2154
# What setup.sh and run_autograder share. Students' code can read $tools, and nothing under $base.

tools=${CUDA_LESSONS_TOOLS:-/opt/cuda-lessons}
export RUNNER_LANG=@LANGUAGE@ RUNNER_JOBS=1 RUNNER_DATA_DIR=$base/source/course RUNNER_CACHE_DIR=$base/source/cache

if [[ ! -d $tools ]]; then cp -R "$base/source/tools" "$tools"; fi
# shellcheck source=scripts/setup/all.sh
source "$tools/scripts/setup/all.sh"
