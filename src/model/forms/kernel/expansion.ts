import { padded, type Workspace } from "../../../matrix/simd/workspace";

/** Coefficients in a workspace, ready to turn similarities into shifts. */
export class Expansion {
  /** Floats from one row of shifts to the next. */
  readonly stride: number;
  private readonly centres: number;
  private readonly coefficients: number;

  /** `coefficients` go centre after centre, one for each output. */
  constructor(
    private readonly workspace: Workspace,
    coefficients: Float32Array,
    outputs: number,
  ) {
    this.stride = padded(outputs);
    this.centres = coefficients.length / outputs;
    this.coefficients = workspace.allocate(this.centres * this.stride);
    const target = workspace.floats(this.coefficients, this.centres * this.stride);
    for (let centre = 0, at = 0; centre < this.centres; centre++) {
      for (let output = 0; output < outputs; output++) target[centre * this.stride + output] = coefficients[at++];
    }
  }

  /** For rows of similarities at an address, `width` floats apart. The view is good until the next allocation. */
  shifts(similarities: number, width: number, rows: number): Float32Array {
    const { workspace, stride, coefficients, centres } = this;
    const { top } = workspace;
    const { addProduct } = workspace.kernels;
    const shifts = workspace.allocate(rows * stride);
    addProduct(similarities, width, 1, coefficients, stride, shifts, stride, rows, centres, stride, 1);
    workspace.top = top;
    return workspace.floats(shifts, rows * stride);
  }
}
