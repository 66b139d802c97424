# OpenSTA's longest path within each clock. Wires are ideal, and macros and ports are not timed.
read_liberty cells.lib
read_verilog timed.v ;# the netlist without its macros' parameters, which OpenSTA cannot read
link_design Sealcore
foreach clock {clk engine_clk} {
  create_clock -period 100 [get_ports $clock]
  report_checks -from [get_clocks $clock] -to [get_clocks $clock] -digits 3
}
