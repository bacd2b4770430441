#!/bin/sh
# One shard of a Tracts command, as a task of a Slurm job array. From a folder that all nodes share:
#
#   sbatch --wait --array=1-8 shard.sbatch 8 run tract.yaml --precision 0.01
#   tracts merge shards/*/
#
# The number of shards is an argument, so that --array=5 can repeat one of them.
# By default Slurm takes no index above 1000. For more shards, submit several arrays: OFFSET is added
# to each index. TRACTS is the launcher, if that is not on the PATH.
#
# The heaps follow the task's memory: give sbatch --mem=8G, or set SBATCH_MEM_PER_NODE. An -Xmx in
# JAVA_OPTS sets them outright.
#SBATCH --job-name=tracts
#SBATCH --output=tracts-%A-%a.log
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=1:00:00

count=$1
shift
index=$((${OFFSET:-0} + SLURM_ARRAY_TASK_ID))
threads=${SLURM_CPUS_PER_TASK:-1}

# Tracts and a worker for each thread share the megabytes. A quarter is for what is not heap.
memory=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * threads))}
if [ "$memory" -gt 0 ]; then
  export JAVA_OPTS="-Xmx$((memory * 3 / 4 / (threads + 1)))m ${JAVA_OPTS-}"
fi

# If this task dies, merge must miss its shard, and not take that of an earlier job.
rm -f "shards/$index"/*/shard.json || exit

"${TRACTS:-tracts}" "$@" --shard "$index/$count" --threads "$threads" --out "shards/$index"
status=$?

# A shard that found a failure (1) or could not decide (3) has done its job: merge gives the verdict.
case $status in
  1 | 3) ls "shards/$index"/*/shard.json >/dev/null ;;
  *) exit "$status" ;;
esac
