#include "renderer/queue/batcher.hpp"

#include <algorithm>
#include <map>

#include "renderer/queue/overlap_grid.hpp"

namespace offstage::renderer {
namespace {

std::vector<Batch> mergeNeighbours(const Frame& frame, std::span<const CommandId> order,
                                   protocol::Batching mode) {
  std::vector<Batch> batches;
  const State* previous = nullptr;
  for (const CommandId id : order) {
    const State& state = frame.commands[id].state;
    const bool joins = mode != protocol::Batching::Off && previous != nullptr &&
                       *previous == state && !state.readsBackdrop();
    if (!joins) batches.emplace_back();
    batches.back().push_back(id);
    previous = &state;
  }
  return batches;
}

// Each command joins the earliest batch of its state that is not drawn before anything it overlaps.
std::vector<Batch> mergeByOverlap(const Frame& frame, TextureId target,
                                  std::span<const CommandId> order) {
  IdVector<BatchId, Batch> batches;
  std::map<State, std::vector<BatchId>> batchesOfState;
  auto ofState = batchesOfState.end();  // Of the latest command, as the next often has the same.
  OverlapGrid grid(frame.textures[target].bounds);
  for (const CommandId id : order) {
    const DrawCommand& command = frame.commands[id];
    const BatchId latest = grid.latestUnder(command.reach);
    // A batch copies its backdrop once, so it cannot hold a command and what lies under it.
    const BatchId earliest = command.state.readsBackdrop() ? idAfter(latest) : latest;
    if (ofState == batchesOfState.end() || ofState->first != command.state) {
      ofState = batchesOfState.try_emplace(command.state).first;
    }
    std::vector<BatchId>& candidates = ofState->second;
    auto batch = std::lower_bound(candidates.begin(), candidates.end(), earliest);
    if (batch == candidates.end()) batch = candidates.insert(batch, batches.add({}));
    batches[*batch].push_back(id);
    grid.mark(command.reach, *batch);
  }
  return {std::make_move_iterator(batches.begin()), std::make_move_iterator(batches.end())};
}

}  // namespace

std::vector<Batch> mergeCommands(const Frame& frame, TextureId target,
                                 std::span<const CommandId> order, protocol::Batching mode) {
  std::vector<Batch> batches = mergeNeighbours(frame, order, mode);
  if (mode != protocol::Batching::Reorder || batches.size() <= 1) return batches;
  return mergeByOverlap(frame, target, order);
}

}  // namespace offstage::renderer
