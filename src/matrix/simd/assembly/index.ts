export { factorSquare, solveTriangle, takeColumns, toSimilarities, transpose } from "./kernel";
export { allocate, mark, release, takePeak, touched } from "./memory";
export { clearFrames, pausedFrames } from "./pause";
export { addProduct } from "./product";
export { addLogitsOfPart, addSparseLogits, applySigmoid, lowerForSoftmax, makeShares } from "./scoring";
