# One room: on the fullest server in use that has space, or else on a fresh one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - { type: Counter, key: rooms, order: Ascending }
  selectors:
    - gameServerState: Allocated
      matchLabels: { agones.dev/fleet: karakale }
      matchExpressions:
        - { key: karakale/retire, operator: DoesNotExist }
      counters:
        rooms: { minAvailable: 1 }
    - gameServerState: Ready
      matchLabels: { agones.dev/fleet: karakale }
      counters:
        rooms: { minAvailable: 1 }
  counters:
    rooms: { action: Increment, amount: 1 }
