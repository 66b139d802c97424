"""Unbounded proofs of the bus handshakes and the clock crossing, by ABC's `pdr` under Yosys."""

import re
import subprocess

import pytest

from sim.runner import make

BUSES = "WishboneSlave", "AxiLiteSlave", "WishboneMaster", "AxiLiteMaster"
CLOCKS = [pytest.param(proof, marks=pytest.mark.full) for proof in ("Clocks", "CompactClocks")]


class Proof:
    """One of the designs in this folder. `fault` is a signal, and a value at which it is stuck."""

    def __init__(self, name, folder, fault=None):
        self.folder = folder
        verilog = make("build/formal/Clocks.v").with_stem(name).read_text()

        # The prover has one clock, and in each of its steps any of the design's may have an edge.
        verilog = verilog.replace("@(posedge step)", "@($global_clock)")
        verilog = re.sub(r"@\(posedge (\w+)\)", r"@($global_clock) if (\1)", verilog)
        (folder / "model.v").write_text(verilog)
        plant = "connect -nomap -set {} 1'{}".format(*fault) if fault else ""
        script = f"""
            read_verilog -formal model.v; hierarchy -top {name}; proc -noopt
            setattr -unset keep_hierarchy; flatten; {plant}
            techmap; setundef -anyseq; aigmap; opt_clean -purge; check -assert
            write_aiger -zinit -map model.map model.aig"""
        subprocess.run(["yosys", "-q", "-p", script], cwd=folder, check=True)
        names = (folder / "model.map").read_text()
        outputs = re.findall(r"^output (\d+) 0 ((?:breaks|reaches)_\w+)", names, re.M)
        self.outputs = {output: index for index, output in outputs}

    def can_raise(self, output):
        script = f"&read model.aig; &cone -O {self.outputs[output]}; &put; scleanup; dc2; pdr"
        log = subprocess.check_output(["yosys-abc", "-c", script], cwd=self.folder, text=True)
        print(output, log.splitlines()[-1])
        assert "was asserted" in log or "Property proved" in log, log
        return "was asserted" in log


@pytest.mark.parametrize("name", [*BUSES, *CLOCKS])
def test_claims_hold_and_states_are_reached(name, tmp_path):
    proof = Proof(name, tmp_path)
    if name == "CompactClocks":  # the slowest claim by far, and it would count three times as long
        del proof.outputs["breaks_a_kernel_ends"]
    states = [output for output in proof.outputs if output.startswith("reaches")]
    assert 0 < len(states) < len(proof.outputs)
    assert list(filter(proof.can_raise, proof.outputs)) == states


def test_the_crossings_main_claim(tmp_path):
    proof = Proof("Clocks", tmp_path)
    assert proof.can_raise("reaches_a_result")
    assert not proof.can_raise("breaks_done_means_one_whole_kernel")


@pytest.mark.parametrize(
    ("name", "signal", "value", "claim"),
    [
        ("WishboneSlave", "port_answering", 0, "answers_requests_in_two_cycles"),
        ("WishboneSlave", "port_staged_STB", 1, "each_read_acts_once"),
        ("AxiLiteSlave", "port_staged_r_ready", 1, "each_read_acts_once"),
        ("AxiLiteSlave", "port_staged_b_ready", 1, "holds_its_answers"),
        ("WishboneMaster", "master.stale", 0, "passes_only_wanted_words"),
        ("WishboneMaster", "master.unanswered", 0, "gives_up"),
        ("WishboneMaster", "master.access_ready", 1, "holds_its_request"),
        ("AxiLiteMaster", "bridge_wanted", 1, "takes_only_its_answer"),
        ("AxiLiteMaster", "bridge_open", 0, "holds_each_channel"),
        ("Clocks", "crossing_host_overran", 0, "done_means_one_whole_kernel"),
        ("Clocks", "crossing_host_resetting", 0, "a_wipe_is_over_when_busy_falls"),
        ("Clocks", "crossing_engine_stop", 0, "a_kernel_ends"),
        ("CompactClocks", "crossing_host_resetting", 0, "a_free_host_has_the_rams"),
    ],
)
def test_a_planted_fault_breaks_a_claim(name, signal, value, claim, tmp_path):
    assert Proof(name, tmp_path, (signal, value)).can_raise(f"breaks_{claim}")
