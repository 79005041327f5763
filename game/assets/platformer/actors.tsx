<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="actors" tilewidth="24" tileheight="24" tilecount="44" columns="11">
 <image source="actors.png" width="264" height="96"/>
 <tile id="0" type="stand">
  <animation>
   <frame tileid="0" duration="220"/>
   <frame tileid="0" duration="220"/>
   <frame tileid="1" duration="220"/>
   <frame tileid="1" duration="220"/>
   <frame tileid="0" duration="220"/>
   <frame tileid="0" duration="220"/>
   <frame tileid="1" duration="220"/>
   <frame tileid="2" duration="220"/>
  </animation>
 </tile>
 <tile id="3" type="run">
  <animation>
   <frame tileid="3" duration="70"/>
   <frame tileid="4" duration="70"/>
   <frame tileid="5" duration="70"/>
   <frame tileid="6" duration="70"/>
   <frame tileid="7" duration="70"/>
   <frame tileid="8" duration="70"/>
  </animation>
 </tile>
 <tile id="9" type="jump"/>
 <tile id="10" type="fall"/>
 <tile id="11" type="hurt"/>
 <tile id="12" type="cheer">
  <animation>
   <frame tileid="12" duration="240"/>
   <frame tileid="13" duration="240"/>
  </animation>
 </tile>
 <tile id="14" type="beetle">
  <properties>
   <property name="pace" type="float" value="0.5625"/>
  </properties>
  <animation>
   <frame tileid="14" duration="110"/>
   <frame tileid="15" duration="110"/>
   <frame tileid="16" duration="110"/>
   <frame tileid="17" duration="110"/>
  </animation>
 </tile>
 <tile id="18" type="hedgehog">
  <properties>
   <property name="pace" type="float" value="0.375"/>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="18" duration="130"/>
   <frame tileid="19" duration="130"/>
   <frame tileid="20" duration="130"/>
   <frame tileid="21" duration="130"/>
  </animation>
 </tile>
 <tile id="22" type="bat">
  <properties>
   <property name="pace" type="float" value="0.75"/>
   <property name="swoop" type="int" value="14"/>
  </properties>
  <animation>
   <frame tileid="22" duration="90"/>
   <frame tileid="23" duration="90"/>
   <frame tileid="24" duration="90"/>
   <frame tileid="25" duration="90"/>
  </animation>
 </tile>
 <tile id="26" type="puff">
  <animation>
   <frame tileid="26" duration="70"/>
   <frame tileid="27" duration="70"/>
   <frame tileid="28" duration="70"/>
   <frame tileid="29" duration="70"/>
  </animation>
 </tile>
 <tile id="30" type="glint">
  <animation>
   <frame tileid="30" duration="70"/>
   <frame tileid="31" duration="70"/>
   <frame tileid="32" duration="70"/>
   <frame tileid="33" duration="70"/>
  </animation>
 </tile>
 <tile id="34" type="fish">
  <properties>
   <property name="pace" type="float" value="0.6875"/>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="34" duration="160"/>
   <frame tileid="35" duration="160"/>
  </animation>
 </tile>
 <tile id="36" type="ghost">
  <properties>
   <property name="faint" type="bool" value="true"/>
   <property name="pace" type="float" value="0.625"/>
   <property name="spiky" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="36" duration="240"/>
   <frame tileid="37" duration="240"/>
  </animation>
 </tile>
 <tile id="38" type="splash">
  <animation>
   <frame tileid="38" duration="70"/>
   <frame tileid="39" duration="70"/>
   <frame tileid="40" duration="70"/>
   <frame tileid="41" duration="70"/>
  </animation>
 </tile>
</tileset>
