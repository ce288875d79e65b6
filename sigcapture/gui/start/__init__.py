"""The Start page. It must launch quickly: no pyqtgraph, scipy, h5py or numba."""
