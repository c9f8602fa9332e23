#!/usr/bin/env bash
# Runs a command beside a real one-node Slurm, which has a network and a folder of its own, and is
# gone afterwards. It needs root. Usage: cluster.sh COMMAND...
set -euo pipefail

if [[ -z ${SLURM_TEST_FOLDER:-} ]]; then
    SLURM_TEST_FOLDER=$(mktemp -d)
    export SLURM_TEST_FOLDER
    exec unshare --net "$0" "$@"
fi

folder=$SLURM_TEST_FOLDER
daemons=()
stop() {
    local status=$?
    ((status == 0)) || tail -n 15 "$folder"/*.log >&2
    timeout 10 scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$folder"
    exit "$status"
}
trap stop EXIT

# Slurm's address look-ups fail on a machine that has only 127.0.0.1.
ip link set lo up
ip address add 127.0.0.2/8 dev lo
chmod 755 "$folder"
mkdir "$folder/state" "$folder/spool"
head -c 1024 /dev/urandom >"$folder/key"
chmod 600 "$folder/key"

node=$(hostname -s)
export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.socket
SlurmUser=root
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=4 RealMemory=4000
PartitionName=main Nodes=$node Default=YES MaxTime=INFINITE State=UP
END

wait_for() {
    for _ in {1..300}; do
        if "$@"; then
            return
        fi
        sleep 0.2
    done
    echo "Slurm did not start: no luck with $*" >&2
    return 1
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]
}

munged --foreground --force --key-file="$folder/key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/seed" >"$folder/munged.log" 2>&1 &
daemons+=($!)
wait_for test -S "$folder/munge.socket"
slurmctld -D -c >"$folder/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D >"$folder/slurmd.log" 2>&1 &
daemons+=($!)
wait_for node_is_idle

"$@"
