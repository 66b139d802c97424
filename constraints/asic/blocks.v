// The one kind of macro, for the memory compiler to fill. Each port has its own clock. A word comes
// a cycle after its address and stays while `read` is low. It may be anything before it is first
// written, and in the cycle that writes it.
(* blackbox *)
module sram #(parameter ADDRESS_BITS = 1, WIDTH = 1) (
  input write_clock, write, read_clock, read,
  input [ADDRESS_BITS-1:0] write_address, read_address,
  input [WIDTH-1:0] write_data,
  output [WIDTH-1:0] read_data
);
endmodule

module product #(parameter SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1) (
  input [A_WIDTH-1:0] a, input [B_WIDTH-1:0] b, output [Y_WIDTH-1:0] y
);
  if (SIGNED) assign y = $signed(a) * $signed(b);
  else assign y = a * b;
endmodule
