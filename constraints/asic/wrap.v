// Yosys's multipliers and memories as instances of `product` and `sram`.

module \$mul (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;
  product #(.SIGNED(A_SIGNED), .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH))
    _TECHMAP_REPLACE_ (.a(A), .b(B), .y(Y));
endmodule

module \$mem_v2 (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA);
  parameter MEMID = "", SIZE = 2, OFFSET = 0, ABITS = 1, WIDTH = 1, INIT = 1'bx;
  parameter RD_PORTS = 1, RD_CLK_ENABLE = 1, RD_CLK_POLARITY = 1, RD_CE_OVER_SRST = 0;
  parameter RD_TRANSPARENCY_MASK = 0, RD_COLLISION_X_MASK = 0, RD_WIDE_CONTINUATION = 0;
  parameter RD_ARST_VALUE = 0, RD_SRST_VALUE = 0, RD_INIT_VALUE = 1'bx;
  parameter WR_PORTS = 1, WR_CLK_ENABLE = 1, WR_CLK_POLARITY = 1;
  parameter WR_PRIORITY_MASK = 0, WR_WIDE_CONTINUATION = 0;
  parameter _TECHMAP_BITS_CONNMAP_ = 1, _TECHMAP_CONNMAP_WR_EN_ = 0, _TECHMAP_CONSTMSK_RD_SRST_ = 0;
  input [RD_PORTS-1:0] RD_CLK, RD_EN, RD_ARST, RD_SRST;
  input [RD_PORTS*ABITS-1:0] RD_ADDR;
  output [RD_PORTS*WIDTH-1:0] RD_DATA;
  input [WR_PORTS-1:0] WR_CLK;
  input [WR_PORTS*ABITS-1:0] WR_ADDR;
  input [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;

  // It has initial contents, a write mask, a reset, or other ports than a macro's.
  wire _TECHMAP_FAIL_ = RD_PORTS != 1 || WR_PORTS != 1 || !RD_CLK_ENABLE || RD_TRANSPARENCY_MASK
    || INIT !== {SIZE*WIDTH{1'bx}} || !_TECHMAP_CONSTMSK_RD_SRST_
    || _TECHMAP_CONNMAP_WR_EN_ != {WIDTH{_TECHMAP_CONNMAP_WR_EN_[_TECHMAP_BITS_CONNMAP_-1:0]}};

  sram #(.ADDRESS_BITS(ABITS), .WIDTH(WIDTH)) _TECHMAP_REPLACE_ (
    .write_clock(WR_CLK), .write(WR_EN[0]), .write_address(WR_ADDR), .write_data(WR_DATA),
    .read_clock(RD_CLK), .read(RD_EN), .read_address(RD_ADDR), .read_data(RD_DATA)
  );
endmodule
