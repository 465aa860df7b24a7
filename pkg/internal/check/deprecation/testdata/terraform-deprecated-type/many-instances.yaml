# Past 25 instances, only the first finding carries the migration.
state:
  resources:
    kubernetes_namespace.team[0]: {attributes: {id: team-0}}
    kubernetes_namespace.team[1]: {attributes: {id: team-1}}
    kubernetes_namespace.team[2]: {attributes: {id: team-2}}
    kubernetes_namespace.team[3]: {attributes: {id: team-3}}
    kubernetes_namespace.team[4]: {attributes: {id: team-4}}
    kubernetes_namespace.team[5]: {attributes: {id: team-5}}
    kubernetes_namespace.team[6]: {attributes: {id: team-6}}
    kubernetes_namespace.team[7]: {attributes: {id: team-7}}
    kubernetes_namespace.team[8]: {attributes: {id: team-8}}
    kubernetes_namespace.team[9]: {attributes: {id: team-9}}
    kubernetes_namespace.team[10]: {attributes: {id: team-10}}
    kubernetes_namespace.team[11]: {attributes: {id: team-11}}
    kubernetes_namespace.team[12]: {attributes: {id: team-12}}
    kubernetes_namespace.team[13]: {attributes: {id: team-13}}
    kubernetes_namespace.team[14]: {attributes: {id: team-14}}
    kubernetes_namespace.team[15]: {attributes: {id: team-15}}
    kubernetes_namespace.team[16]: {attributes: {id: team-16}}
    kubernetes_namespace.team[17]: {attributes: {id: team-17}}
    kubernetes_namespace.team[18]: {attributes: {id: team-18}}
    kubernetes_namespace.team[19]: {attributes: {id: team-19}}
    kubernetes_namespace.team[20]: {attributes: {id: team-20}}
    kubernetes_namespace.team[21]: {attributes: {id: team-21}}
    kubernetes_namespace.team[22]: {attributes: {id: team-22}}
    kubernetes_namespace.team[23]: {attributes: {id: team-23}}
    kubernetes_namespace.team[24]: {attributes: {id: team-24}}
    kubernetes_namespace.team[25]: {attributes: {id: team-25}}
want:
  - {subject: "kubernetes_namespace.team[0]", cause: unversioned, severity: low, confidence: confirmed, says: [team-0, team-25]}
  - {subject: "kubernetes_namespace.team[1]", cause: unversioned, severity: low, confidence: confirmed, says: [Use the migration]}
  - {subject: "kubernetes_namespace.team[2]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[3]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[4]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[5]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[6]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[7]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[8]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[9]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[10]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[11]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[12]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[13]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[14]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[15]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[16]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[17]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[18]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[19]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[20]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[21]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[22]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[23]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[24]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
  - {subject: "kubernetes_namespace.team[25]", cause: unversioned, severity: low, confidence: confirmed, lacks: [import]}
healthy:
  state: {resources: null}
